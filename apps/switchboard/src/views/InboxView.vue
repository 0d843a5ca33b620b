<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { bug } from '../../../common/bugs';
import { latestOnly } from '../latest';
import type { Conversation } from '../model';
import { useLive } from '../stores/live';
import { useLogin } from '../stores/login';

const login = useLogin();
const live = useLive();
const search = ref('');
const status = ref('Open');
const conversations = ref<Conversation[]>([]);
const shown = computed(() => conversations.value.filter((row) => row.status === status.value));
const latest = latestOnly();

function load() {
  const run = bug('stale-inbox-search') ? latestOnly() : latest;
  return run(
    login.call<Conversation[]>('GET', `/conversations?${new URLSearchParams({ q: search.value })}`),
    (rows) => (conversations.value = rows),
  );
}

watch([search, () => live.revision], load, { immediate: true });
</script>

<template>
  <el-card>
    <div class="toolbar">
      <h1 class="grow">Inbox</h1>
      <el-input v-model="search" class="grow" placeholder="Search conversations" clearable />
    </div>
    <el-tabs v-model="status"
      ><el-tab-pane label="Open" name="Open" /><el-tab-pane label="Closed" name="Closed"
    /></el-tabs>
    <el-table :data="shown" row-key="id" empty-text="No conversations">
      <el-table-column label="Subject"
        ><template #default="{ row }"
          ><router-link :to="`/conversations/${row.id}`">{{ row.subject }}</router-link></template
        ></el-table-column
      >
      <el-table-column label="Customer" prop="customer" sortable />
      <el-table-column label="Assignee" prop="assignee" />
    </el-table>
  </el-card>
</template>
