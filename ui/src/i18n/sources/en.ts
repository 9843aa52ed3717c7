export default Object.values(
  import.meta.glob<string>('../../../../locales/en/screens/*.ftl', { query: '?raw', import: 'default', eager: true }),
);
