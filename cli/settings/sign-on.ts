export const SIGN_ON = {};
