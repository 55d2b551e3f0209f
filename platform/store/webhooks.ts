export type Webhooks = object;
