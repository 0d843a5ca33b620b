<script setup lang="ts">
import LoginForm from '../components/LoginForm.vue';
</script>

<template>
  <el-card class="login"
    ><h1>Switchboard</h1>
    <LoginForm @done="$router.push('/')"
  /></el-card>
</template>

<style scoped>
.login {
  max-width: 380px;
  margin: 100px auto;
}
</style>
