export default Object.values(
  import.meta.glob<string>('../../../../locales/es/screens/*.ftl', { query: '?raw', import: 'default', eager: true }),
);
