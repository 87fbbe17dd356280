export { DEFAULT_TARGET, TARGETS, type Target } from './index.js';
