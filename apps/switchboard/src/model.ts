export interface Conversation {
  id: number;
  subject: string;
  customer: string;
  status: 'Open' | 'Closed';
  assignee: string;
  messages: { id: number; author: string; text: string }[];
}

export interface Customer {
  name: string;
  plan: string;
}

export const ASSIGNEES = ['Nobody', 'Ada Okafor', 'Ben Lindqvist'];
