export const schedulerQueries = {};
