export default function Loading() {
  return <p>Fetching the ticket</p>;
}
