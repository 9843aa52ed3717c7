import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  build: {
    rolldownOptions: { input: ['index.html', 'office.html'].map((page) => `${import.meta.dirname}/${page}`) },
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
  },
});
