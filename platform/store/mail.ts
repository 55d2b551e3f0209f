export type Mail = object;
