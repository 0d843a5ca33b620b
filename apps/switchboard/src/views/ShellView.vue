<script setup lang="ts">
import { ElMessage } from 'element-plus';
import LoginForm from '../components/LoginForm.vue';
import { useLive } from '../stores/live';
import { useLogin } from '../stores/login';

const login = useLogin();
const live = useLive();

async function revokeLogins() {
  await login.call('DELETE', '/logins');
  ElMessage.success('All logins were revoked');
}
</script>

<template>
  <el-container>
    <el-header class="toolbar header">
      <strong>Switchboard</strong>
      <router-link to="/">Inbox</router-link>
      <span class="grow" />
      <el-tag :type="live.connected ? 'success' : 'info'">{{
        live.connected ? 'Connected' : 'Offline'
      }}</el-tag>
      <el-dropdown trigger="click">
        <el-button>{{ login.user?.name }}</el-button>
        <template #dropdown
          ><el-dropdown-menu>
            <el-dropdown-item @click="revokeLogins">Revoke all logins</el-dropdown-item>
            <el-dropdown-item @click="login.signOut">Sign out</el-dropdown-item>
          </el-dropdown-menu></template
        >
      </el-dropdown>
    </el-header>
    <el-main><router-view :key="$route.path" /></el-main>
  </el-container>
  <el-dialog
    :model-value="login.expired"
    title="Session expired"
    width="400"
    :show-close="false"
    :close-on-click-modal="false"
    :close-on-press-escape="false"
    destroy-on-close
    ><LoginForm
  /></el-dialog>
</template>

<style scoped>
.header {
  background: var(--el-bg-color);
  border-bottom: var(--el-border);
}
</style>
