<script setup lang="ts">
import { ElMessageBox } from 'element-plus';
import { onMounted, ref, watch } from 'vue';
import { bug } from '../../../common/bugs';
import ReplyBox from '../components/ReplyBox.vue';
import { latestOnly } from '../latest';
import { ASSIGNEES, type Conversation, type Customer } from '../model';
import { useLive } from '../stores/live';
import { useLogin } from '../stores/login';

const props = defineProps<{ id: string }>();
const path = `/conversations/${props.id}`;
const login = useLogin();
const live = useLive();
const conversation = ref<Conversation>();
const customer = ref<Customer>();
const latest = latestOnly();

const load = () => latest(login.call<Conversation>('GET', path), (answer) => (conversation.value = answer));

async function loadCustomer() {
  const answer = await login.call<Customer>('GET', `${path}/customer`);
  if (bug('customer-before-thread') && !conversation.value) return;
  customer.value = answer;
}

async function update(change: Partial<Conversation>) {
  await login.call('PATCH', path, change);
  await load();
}

async function close() {
  if (bug('close-throws')) throw new TypeError("Cannot read properties of undefined (reading 'resolution')");
  const confirmed = await ElMessageBox.confirm('The customer will be told.', 'Close this conversation?', {
    confirmButtonText: 'Yes, close it',
  }).catch(() => false);
  if (confirmed) await update({ status: 'Closed' });
}

watch(() => live.revision, load, { immediate: true });
onMounted(loadCustomer);
</script>

<template>
  <el-row v-if="conversation" :gutter="16">
    <el-col :span="17"
      ><el-card>
        <div class="toolbar">
          <h1>{{ conversation.subject }}</h1>
          <el-tag>{{ conversation.status }}</el-tag>
        </div>
        <el-timeline aria-label="Messages"
          ><el-timeline-item
            v-for="message in conversation.messages"
            :key="message.id"
            :timestamp="message.author"
            placement="top"
            >{{ message.text }}</el-timeline-item
          ></el-timeline
        >
        <ReplyBox :path="path" :closed="conversation.status === 'Closed'" @sent="load" /> </el-card
    ></el-col>
    <el-col :span="7"
      ><el-card>
        <p v-if="customer">{{ customer.name }}, {{ customer.plan }} plan</p>
        <el-form label-position="top">
          <el-form-item label="Assignee"
            ><el-select
              :model-value="conversation.assignee"
              @change="(assignee: string) => update({ assignee })"
              ><el-option v-for="name in ASSIGNEES" :key="name" :value="name" /></el-select
          ></el-form-item>
          <el-form-item
            ><el-button @click="login.call('POST', `${path}/inbound`)"
              >Simulate a customer message</el-button
            ></el-form-item
          >
          <el-button v-if="conversation.status === 'Open'" type="danger" @click="close"
            >Close conversation</el-button
          >
          <el-button v-else @click="update({ status: 'Open' })">Reopen</el-button>
        </el-form>
      </el-card></el-col
    >
  </el-row>
  <el-skeleton v-else :rows="5" />
</template>
