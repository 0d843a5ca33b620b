import { createRouter, createWebHistory } from 'vue-router';
import { useLogin } from './stores/login';

export const router = createRouter({
  history: createWebHistory(),
  routes: [
    { path: '/login', component: () => import('./views/LoginView.vue') },
    {
      path: '/',
      component: () => import('./views/ShellView.vue'),
      children: [
        { path: '', component: () => import('./views/InboxView.vue') },
        { path: 'conversations/:id', component: () => import('./views/ConversationView.vue'), props: true },
      ],
    },
  ],
});

router.beforeEach(async (to) => to.path === '/login' || (await useLogin().restore()) || '/login');
