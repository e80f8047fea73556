// Generated from src/types by `npm run types`. Do not edit.

export {};
