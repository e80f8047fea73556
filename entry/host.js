import host from './host.cjs';

export const { createHost } = host;
