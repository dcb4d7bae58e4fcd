import { some } from '../format.js';

/** What a run's failure holds up, as pairs of a name and a value. */
export const consequences = (blocked) => [
  ['Blocked steps', some(blocked.steps, blocked.step_count)],
  ['Tables left behind', some(blocked.tables, blocked.table_count)],
  ['Pipelines that wait', blocked.pipelines.join(', ')],
].filter(([, value]) => value);
