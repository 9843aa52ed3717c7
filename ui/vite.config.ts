import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  build: {
    rollupOptions: { input: ['index.html', 'office.html'].map((page) => `${import.meta.dirname}/${page}`) },
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    // One script holds every screen and language, so a till that loses its server can still say so.
    chunkSizeWarningLimit: 700,
  },
});
