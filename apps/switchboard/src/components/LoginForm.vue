<script setup lang="ts">
import type { FormInstance } from 'element-plus';
import { reactive, ref } from 'vue';
import { messageOf } from '../../../common/api';
import { useLogin } from '../stores/login';

const emit = defineEmits<{ done: [] }>();
const login = useLogin();
const form = ref<FormInstance>();
const model = reactive({ email: login.user?.email ?? '', password: '' });
const rules = {
  email: { required: true, message: 'Enter your email' },
  password: { required: true, message: 'Enter your password' },
};
const problem = ref('');
const busy = ref(false);

async function submit() {
  if (!(await form.value?.validate().catch(() => false))) return;
  busy.value = true;
  try {
    await login.signIn(model.email, model.password);
    emit('done');
  } catch (error) {
    problem.value = messageOf(error);
  } finally {
    busy.value = false;
  }
}
</script>

<template>
  <el-form
    ref="form"
    :model="model"
    :rules="rules"
    label-position="top"
    hide-required-asterisk
    @submit.prevent="submit"
  >
    <el-alert v-if="problem" :title="problem" type="error" :closable="false" />
    <el-form-item label="Email" prop="email"
      ><el-input v-model="model.email" :readonly="login.expired"
    /></el-form-item>
    <el-form-item label="Password" prop="password"
      ><el-input v-model="model.password" type="password"
    /></el-form-item>
    <el-button type="primary" native-type="submit" :loading="busy">Sign in</el-button>
  </el-form>
</template>
