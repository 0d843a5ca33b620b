import Aura from '@primeuix/themes/aura';
import Button from 'primevue/button';
import Checkbox from 'primevue/checkbox';
import Column from 'primevue/column';
import PrimeVue from 'primevue/config';
import ConfirmationService from 'primevue/confirmationservice';
import ConfirmPopup from 'primevue/confirmpopup';
import DataTable from 'primevue/datatable';
import DatePicker from 'primevue/datepicker';
import Dialog from 'primevue/dialog';
import InputMask from 'primevue/inputmask';
import InputNumber from 'primevue/inputnumber';
import InputText from 'primevue/inputtext';
import MultiSelect from 'primevue/multiselect';
import Select from 'primevue/select';
import Toast from 'primevue/toast';
import ToastService from 'primevue/toastservice';
import { createApp } from 'vue/dist/vue.esm-bundler.js';
import template from './catalogue.html';

const MAKERS = Array.from({ length: 500 }, (_, i) => `Maker ${100 + i}`);

const catalogue = {
  template,
  components: {
    Button,
    Checkbox,
    Column,
    ConfirmPopup,
    DataTable,
    DatePicker,
    Dialog,
    InputMask,
    InputNumber,
    InputText,
    MultiSelect,
    Select,
    Toast,
  },
  data: () => ({
    MAKERS,
    products: MAKERS.slice(0, 32).map((maker, i) => ({ name: `Product ${10 + i}`, maker, price: 90 - i })),
    filters: { global: { value: null, matchMode: 'contains' } },
    draft: null,
  }),
  methods: {
    save() {
      const { code, colours, launch } = this.draft;
      this.products.unshift({ ...this.draft, details: [code, colours, launch?.toDateString()].join(' / ') });
      this.draft = null;
      this.$toast.add({ summary: 'Product saved', life: 3000 });
    },
    /**
     * @param {MouseEvent} event
     * @param {object} product
     */
    withdraw(event, product) {
      const accept = () => (this.products = this.products.filter((other) => other !== product));
      this.$confirm.require({ target: event.currentTarget, message: 'Withdraw it?', accept });
    },
  },
};

createApp(catalogue)
  .use(PrimeVue, { theme: { preset: Aura }, ripple: true })
  .use(ToastService)
  .use(ConfirmationService)
  .mount('#app');
