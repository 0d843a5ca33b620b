import { closestCenter, DndContext } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import Sortable from 'sortablejs';
import { drawBars, drawLine, drawRing } from './charts.js';

const card = { padding: 12, margin: 4, border: '1px solid', background: 'white' };

/** @param {{ id: string }} props */
function Story({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { ...card, transition, transform: CSS.Transform.toString(transform) };
  return (
    <div ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

function Backlog() {
  const [stories, setStories] = useState(['Search', 'Export', 'Billing', 'Login']);
  const move = ({ active, over }) =>
    setStories(arrayMove(stories, stories.indexOf(active.id), stories.indexOf(over.id)));
  return (
    <DndContext collisionDetection={closestCenter} onDragEnd={move}>
      <SortableContext items={stories}>
        {stories.map((id) => (
          <Story key={id} id={id} />
        ))}
      </SortableContext>
      <p>Order: {stories.map((story) => story[0]).join('')}</p>
    </DndContext>
  );
}

/** @param {{ title: string, tasks: string[] }} props */
function Lane({ title, tasks }) {
  const [count, setCount] = useState(tasks.length);
  const mount = (list) => {
    const sortable = Sortable.create(list, {
      group: 'tasks',
      animation: 150,
      onSort: () => setCount(list.children.length),
    });
    return () => sortable.destroy();
  };
  return (
    <>
      <h2>
        {title}: {count}
      </h2>
      <div ref={mount} style={{ minHeight: 150 }}>
        {tasks.map((task) => (
          <div key={task} style={card}>
            {task}
          </div>
        ))}
      </div>
    </>
  );
}

const cell = { height: 300, position: 'relative' };

createRoot(document.getElementById('app')).render(
  <main style={{ display: 'grid', gridTemplateColumns: 'repeat(3, minmax(0, 1fr))', gap: 16 }}>
    <section>
      <Backlog />
    </section>
    <section>
      <Lane title="Doing" tasks={['Write tests', 'Fix build']} />
    </section>
    <section>
      <Lane title="Done" tasks={['Plan sprint']} />
    </section>
    <section style={cell}>
      <canvas id="velocity" ref={drawBars} />
    </section>
    <section id="burndown" style={cell} ref={drawLine} />
    <section id="effort" style={cell} ref={drawRing} />
    <output id="picked" />
  </main>,
);
