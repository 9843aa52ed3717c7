export default Object.values(
  import.meta.glob<string>('../../../../locales/pt-BR/screens/*.ftl', {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
);
