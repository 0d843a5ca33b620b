interface Native {
  readCookies(url: string, topUrl: string): string;
  writeCookie(url: string, topUrl: string, cookie: string): void;
}
