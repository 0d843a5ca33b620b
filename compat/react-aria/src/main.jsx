import './main.css';
import { useState } from 'react';
import * as Aria from 'react-aria-components';
import { createRoot } from 'react-dom/client';

const { Button, Cell, Column, Dialog, Group, Input, Label, ListBox, ListBoxItem, Popover } = Aria;
const GUESTS = Array.from({ length: 1000 }, (_, i) => ({ id: `Guest ${1000 + i}` }));
const ROOMS = ['Attic', 'Garden', 'Library'].map((id) => ({ id }));

/** @param {{ id: string }} item */
const option = ({ id }) => <ListBoxItem>{id}</ListBoxItem>;

/** @param {{ onSave(booking: object): void }} props */
function BookingForm({ onSave }) {
  const submit = (event) => {
    event.preventDefault();
    onSave(Object.fromEntries(new FormData(event.target)));
  };
  return (
    <Aria.Form onSubmit={submit}>
      <Aria.TextField name="id" isRequired>
        <Label>Purpose</Label>
        <Input />
        <Aria.FieldError />
      </Aria.TextField>
      <Aria.Select name="room">
        <Label>Room</Label>
        <Button>
          <Aria.SelectValue />
        </Button>
        <Popover>
          <ListBox items={ROOMS}>{option}</ListBox>
        </Popover>
      </Aria.Select>
      <Aria.ComboBox name="guest" defaultItems={GUESTS.slice(0, 50)}>
        <Label>Host</Label>
        <Input />
        <Popover>
          <ListBox>{option}</ListBox>
        </Popover>
      </Aria.ComboBox>
      <Aria.DatePicker name="day">
        <Label>Day</Label>
        <Group>
          <Aria.DateInput>{(segment) => <Aria.DateSegment segment={segment} />}</Aria.DateInput>
          <Button>▾</Button>
        </Group>
        <Popover>
          <Dialog>
            <Aria.Calendar>
              <Aria.CalendarGrid>{(date) => <Aria.CalendarCell date={date} />}</Aria.CalendarGrid>
            </Aria.Calendar>
          </Dialog>
        </Popover>
      </Aria.DatePicker>
      <Aria.NumberField name="deposit" formatOptions={{ style: 'currency', currency: 'EUR' }}>
        <Label>Deposit</Label>
        <Input />
      </Aria.NumberField>
      <Aria.Checkbox name="lunch" value="lunch">
        Lunch
      </Aria.Checkbox>
      <Button type="submit">Save</Button>
    </Aria.Form>
  );
}

function Desk() {
  const [bookings, setBookings] = useState([{ id: 'Audit', room: 'Attic' }]);
  const [open, setOpen] = useState(false);
  const save = (booking) => {
    setBookings([...bookings, booking]);
    setOpen(false);
  };
  const row = (booking) => (
    <Aria.Row>
      <Cell>{Object.values(booking).join(' / ')}</Cell>
      <Cell>
        <Aria.MenuTrigger>
          <Button>More</Button>
          <Popover>
            <Aria.Menu onAction={() => setBookings((all) => all.filter((other) => other !== booking))}>
              <Aria.MenuItem>Cancel</Aria.MenuItem>
            </Aria.Menu>
          </Popover>
        </Aria.MenuTrigger>
      </Cell>
    </Aria.Row>
  );
  return (
    <>
      <Aria.DialogTrigger isOpen={open} onOpenChange={setOpen}>
        <Button>Book</Button>
        <Aria.Modal>
          <Dialog aria-label="New booking">
            <BookingForm onSave={save} />
          </Dialog>
        </Aria.Modal>
      </Aria.DialogTrigger>
      <Aria.Table aria-label="Bookings" selectionMode="single">
        <Aria.TableHeader>
          <Column isRowHeader>Booking</Column>
          <Column>Actions</Column>
        </Aria.TableHeader>
        <Aria.TableBody items={bookings}>{row}</Aria.TableBody>
      </Aria.Table>
      <Aria.Virtualizer layout={Aria.ListLayout} layoutOptions={{ estimatedRowHeight: 30 }}>
        <ListBox
          aria-label="Register"
          items={GUESTS.slice(100)}
          selectionMode="single"
          style={{ height: 240, overflow: 'auto' }}
        >
          {option}
        </ListBox>
      </Aria.Virtualizer>
    </>
  );
}

createRoot(document.getElementById('app')).render(<Desk />);
