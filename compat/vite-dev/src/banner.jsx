export default function Banner() {
  return <p>Welcome</p>;
}
