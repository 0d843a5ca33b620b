export interface Project {
  id: number;
  name: string;
  owner: string;
  status: string;
  budget: number;
  due: string;
}

export interface Task {
  id: number;
  title: string;
  done: boolean;
}

export interface ProjectDetail extends Project {
  tasks: Task[];
  files: { id: number; name: string; size: number }[];
}

export const STATUSES = ['Planned', 'Active', 'Done'];
export const OWNERS = ['Ada Okafor', 'Ben Lindqvist', 'Chioma Reyes'];
