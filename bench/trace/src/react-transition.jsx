// The list is redrawn in a transition: React renders it in slices, and starts again when another key comes.
import { useTransition } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './react-list.jsx';

function Page() {
  const [pending, update] = useTransition();
  return <App {...{ update, pending }} />;
}

createRoot(document.getElementById('app')).render(<Page />);
