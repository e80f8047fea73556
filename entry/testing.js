import testing from './testing.cjs';

export const { mockModel, runSessionStoreConformance } = testing;
