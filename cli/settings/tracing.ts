export const TRACING = {};
