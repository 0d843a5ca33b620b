import type { ComponentProps } from 'react';

export function Field({ label, ...input }: { label: string } & ComponentProps<'input'>) {
  return (
    <label className="grid gap-1 text-sm">
      {label}
      <input className="input" {...input} />
    </label>
  );
}
