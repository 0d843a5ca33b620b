import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api } from '../../common/api';
import { bug } from '../../common/bugs';
import type { Project } from './model';

export function useProjectSearch(search: string) {
  const [lastAnswer, setLastAnswer] = useState<Project[]>();
  const { data, error } = useQuery({
    queryKey: ['projects', search],
    placeholderData: keepPreviousData,
    queryFn: async () => {
      const projects = await api<Project[]>('GET', `/projects?${new URLSearchParams({ q: search })}`);
      if (bug('stale-search')) setLastAnswer(projects);
      return projects;
    },
  });
  return { projects: lastAnswer ?? data, error };
}
