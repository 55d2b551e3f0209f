export type Sessions = object;
