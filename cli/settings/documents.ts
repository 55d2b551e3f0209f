export const DOCUMENTS = {};
