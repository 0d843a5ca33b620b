import * as Select from '@radix-ui/react-select';

export type Sort = 'name' | 'price';

const LABELS: Record<Sort, string> = { name: 'Name', price: 'Lowest price' };

export function SortSelect({ value, onChange }: { value: Sort; onChange(sort: Sort): void }) {
  return (
    <Select.Root value={value} onValueChange={onChange}>
      <Select.Trigger aria-label="Sort by" className="input flex gap-3">
        <Select.Value />
        <Select.Icon />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content className="popup" position="popper">
          <Select.Viewport>
            {Object.entries(LABELS).map(([sort, label]) => (
              <Select.Item key={sort} value={sort} className="popup-item">
                <Select.ItemText>{label}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}
