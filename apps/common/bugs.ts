const enabled = document.querySelector<HTMLMetaElement>('meta[name="seeded-bugs"]')?.content.split(' ') ?? [];

/** Whether the server was started with `--bug name`. */
export const bug = (name: string) => enabled.includes(name);
