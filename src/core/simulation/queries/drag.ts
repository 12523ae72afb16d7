export const dragQueries = {};
