import { signIn } from '../../lib/actions.js';
import Hint from './hint.jsx';

export default function Page() {
  return (
    <form action={signIn}>
      <label>
        Name <input name="name" required />
      </label>
      <button>Sign in</button>
      <Hint />
    </form>
  );
}
