import naive, { createDiscreteApi, NButton } from 'naive-ui';
import { createApp, h } from 'vue/dist/vue.esm-bundler.js';
import template from './inventory.html';

const { dialog, message } = createDiscreteApi(['dialog', 'message']);

/** @param {string} value */
const choice = (value) => ({ value, key: value, label: value });

const inventory = {
  template,
  data() {
    return {
      racks: Array.from({ length: 300 }, (_, i) => choice(`Rack ${100 + i}`)),
      sites: [{ ...choice('Europe'), children: ['Lisbon', 'Oslo'].map(choice) }],
      servers: Array.from({ length: 2000 }, (_, i) => ({ key: `node-${1000 + i}`, load: i })),
      columns: [
        { type: 'selection' },
        { title: 'Server', key: 'key' },
        { title: 'Load', key: 'load', sorter: 'default' },
        { title: 'Details', key: 'details', ellipsis: { tooltip: true } },
        { key: 'actions', render: (server) => h(NButton, { onClick: () => this.retire(server) }, () => 'Retire') },
      ],
      rules: { key: { required: true, message: 'Give a host name' } },
      draft: { tags: [] },
      adding: false,
    };
  },
  methods: {
    save() {
      this.$refs.form.validate().then(
        () => {
          const { key, rack, site, bought, tags } = this.draft;
          this.servers.unshift({ key, load: 9999, details: [rack, site, bought, tags].join(' / ') });
          this.adding = false;
          message.success('Server saved');
        },
        () => message.error('Check the form'),
      );
    },
    /** @param {{ key: string }} server */
    retire({ key }) {
      const onPositiveClick = () => (this.servers = this.servers.filter((server) => server.key !== key));
      dialog.warning({ title: `Retire ${key}?`, positiveText: 'Confirm', onPositiveClick });
    },
  },
};

createApp(inventory).use(naive).mount('#app');
