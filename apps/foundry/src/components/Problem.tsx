export function Problem({ message }: { message: string }) {
  return (
    message && (
      <p role="alert" className="rounded-md bg-red-100 p-3 text-red-900">
        {message}
      </p>
    )
  );
}
