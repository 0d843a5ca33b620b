import {
  Button,
  Chip,
  Link,
  Paper,
  Table,
  TableBody,
  TableCell,
  TableContainer,
  TableHead,
  TableRow,
} from '@mui/material';
import { Link as RouterLink } from 'react-router';
import { formatDay, formatMoney } from '../format';
import type { Project } from '../model';

interface Props {
  projects: Project[];
  onEdit(project: Project): void;
  onDelete(project: Project): void;
}

export function ProjectTable({ projects, onEdit, onDelete }: Props) {
  return (
    <TableContainer component={Paper}>
      <Table aria-label="Projects" size="small">
        <TableHead>
          <TableRow>
            {['Name', 'Owner', 'Status', 'Budget', 'Due', 'Actions'].map((title) => (
              <TableCell key={title}>{title}</TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {projects.map((project) => (
            <TableRow key={project.id} hover>
              <TableCell>
                <Link component={RouterLink} to={`/projects/${project.id}`}>
                  {project.name}
                </Link>
              </TableCell>
              <TableCell>{project.owner}</TableCell>
              <TableCell>
                <Chip
                  size="small"
                  label={project.status}
                  color={project.status === 'Active' ? 'primary' : 'default'}
                />
              </TableCell>
              <TableCell>{formatMoney(project.budget)}</TableCell>
              <TableCell>{formatDay(project.due)}</TableCell>
              <TableCell>
                <Button onClick={() => onEdit(project)}>Edit</Button>
                <Button color="error" onClick={() => onDelete(project)}>
                  Delete
                </Button>
              </TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}
