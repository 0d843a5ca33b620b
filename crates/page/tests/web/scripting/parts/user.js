import { add } from 'counter';

export default `${add()} ${import.meta.url.split('/').at(-1)}`;
