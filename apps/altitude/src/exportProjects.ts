import { request } from '../../common/api';

export async function exportProjects() {
  const response = await request('GET', '/export');
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob());
  link.download = 'projects.csv';
  link.click();
  URL.revokeObjectURL(link.href);
}
