import ElementPlus, { ElMessage } from 'element-plus';
import 'element-plus/dist/index.css';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import { ApiError } from '../../common/api';
import App from './App.vue';
import { router } from './router';
import './style.css';

const app = createApp(App);
app.config.errorHandler = (error) => {
  if (error instanceof ApiError) ElMessage.error(error.message);
  else reportError(error);
};
app.use(createPinia()).use(router).use(ElementPlus).mount('#root');
