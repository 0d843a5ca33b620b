interface Native {
  socketSendText(id: number, text: string): void;
  socketSendBytes(id: number, bytes: Uint8Array): void;
  socketClose(id: number, code: number | null, reason: string): void;
}
