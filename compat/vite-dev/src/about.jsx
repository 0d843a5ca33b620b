export function Component() {
  return <h1>About this library</h1>;
}
