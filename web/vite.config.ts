import { join } from 'node:path';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

const WEIGHTS = join(import.meta.dirname, '..', 'weights');

export default defineConfig({
  // Relative addresses let the site work from any sub-path.
  base: './',
  build: { assetsInlineLimit: 0, license: { fileName: 'licenses.txt' }, modulePreload: { polyfill: false } },
  worker: { format: 'es' },
  server: { fs: { allow: ['.', WEIGHTS] }, watch: { ignored: ['**/target/**'] } },
  plugins: [
    VitePWA({
      injectRegister: false,
      manifest: {
        name: 'slide2048',
        short_name: 'slide2048',
        description: '2048 on any board, with a strong bot and a coach',
        theme_color: '#0e1424',
        background_color: '#0e1424',
        icons: [192, 512].flatMap((side) =>
          ['any', 'maskable'].map((purpose) => ({
            src: `icon-${side}.png`,
            sizes: `${side}x${side}`,
            type: 'image/png',
            purpose,
          })),
        ),
      },
      // The page fetches the weights itself, when it is idle. A new release takes over at once, so a reload brings it.
      workbox: {
        globPatterns: ['**/*.{html,js,css,wasm,woff2,svg,txt}'],
        clientsClaim: true,
        skipWaiting: true,
      },
    }),
  ],
});
