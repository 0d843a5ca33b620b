<script setup lang="ts">
import type { UploadRequestOptions } from 'element-plus';
import { ref } from 'vue';
import { fileForm } from '../../../common/api';
import { useLogin } from '../stores/login';

const props = defineProps<{ path: string; closed: boolean }>();
const emit = defineEmits<{ sent: [] }>();
const login = useLogin();
const text = ref('');
const sending = ref(false);

async function send() {
  sending.value = true;
  try {
    await login.call('POST', `${props.path}/messages`, { text: text.value });
    text.value = '';
    emit('sent');
  } finally {
    sending.value = false;
  }
}

async function attach({ file }: UploadRequestOptions) {
  await login.call('POST', `${props.path}/attachments`, fileForm(file));
  emit('sent');
}
</script>

<template>
  <el-input
    v-model="text"
    type="textarea"
    aria-label="Reply"
    placeholder="Write a reply"
    :autosize="{ minRows: 3 }"
    :disabled="closed || sending"
  />
  <div class="toolbar actions">
    <el-button type="primary" :disabled="closed || !text.trim()" :loading="sending" @click="send"
      >Send</el-button
    >
    <el-upload :http-request="attach" :show-file-list="false" :disabled="closed"
      ><el-button :disabled="closed">Attach a file</el-button></el-upload
    >
  </div>
</template>

<style scoped>
.actions {
  margin-top: 12px;
}
</style>
