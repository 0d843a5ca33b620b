export function seed() {
  return {
    nextId: 100,
    projects: [
      {
        id: 1,
        name: 'Website relaunch',
        owner: 'Ada Okafor',
        status: 'Active',
        budget: 12000,
        due: '2031-03-14',
      },
      {
        id: 2,
        name: 'Warehouse move',
        owner: 'Ben Lindqvist',
        status: 'Planned',
        budget: 48000,
        due: '2031-06-30',
      },
      { id: 3, name: 'Mobile app', owner: 'Ada Okafor', status: 'Active', budget: 30000, due: '2031-09-01' },
      {
        id: 4,
        name: 'Audit, phase two',
        owner: 'Chioma Reyes',
        status: 'Done',
        budget: 5500,
        due: '2030-11-20',
      },
    ],
    tasks: [
      { id: 1, projectId: 1, title: 'Draft the sitemap', done: true },
      { id: 2, projectId: 1, title: 'Write the copy', done: false },
      { id: 3, projectId: 1, title: 'Set up redirects', done: false },
      { id: 4, projectId: 3, title: 'Test on tablets', done: false },
    ],
    files: [{ id: 1, projectId: 3, name: 'scope.txt', size: 15, text: 'Phones, tablets' }],
  };
}
