import '@mdi/font/css/materialdesignicons.css';
import 'vuetify/dist/vuetify.css';
import { createApp } from 'vue/dist/vue.esm-bundler.js';
import { createVuetify } from 'vuetify/dist/vuetify.esm.js';
import template from './directory.html';

const TEAMS = ['Design', 'Finance', 'Support'];
const OFFICES = Array.from({ length: 400 }, (_, i) => `Office ${100 + i}`);

const directory = {
  template,
  data: () => ({
    TEAMS,
    OFFICES,
    headers: [
      { title: 'Person', key: 'name' },
      { title: 'Group', key: 'team' },
      { title: 'Desk', key: 'office' },
      { title: 'Since', key: 'since' },
      { title: 'Actions', key: 'actions', sortable: false },
    ],
    people: Array.from({ length: 34 }, (_, i) => ({
      name: `Person ${10 + i}`,
      team: TEAMS[i % 3],
      office: OFFICES[i],
    })),
    required: [(value) => Boolean(value) || 'Give a name'],
    draft: {},
    search: '',
    tab: 'people',
    adding: false,
    picking: false,
    saved: false,
  }),
  methods: {
    /** @param {Promise<{ valid: boolean }>} validation */
    async save(validation) {
      if (!(await validation).valid) return;
      const since = this.draft.start?.toLocaleDateString('en-US', { dateStyle: 'medium' });
      this.people.unshift({ ...this.draft, since });
      Object.assign(this, { adding: false, saved: true, draft: {} });
    },
    /** @param {{ name: string }} person */
    remove({ name }) {
      this.people = this.people.filter((person) => person.name !== name);
    },
  },
};

createApp(directory).use(createVuetify()).mount('#app');
