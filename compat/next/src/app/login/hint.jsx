'use client';
import { useState } from 'react';

/** The server renders the button, but it does nothing until the page is hydrated. */
export default function Hint() {
  const [shown, setShown] = useState(false);
  return (
    <p>
      <button type="button" onClick={() => setShown(!shown)}>
        Need help?
      </button>
      {shown && ' Any name will do'}
    </p>
  );
}
