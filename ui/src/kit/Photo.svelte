<script lang="ts">
  const LONGEST_SIDE_PX = 320;

  /** It fills the box that it is put in. A name is always beside it, so it has no words of its own. */
  let { file }: { file: Blob } = $props();

  function draw(canvas: HTMLCanvasElement, bitmap: ImageBitmap) {
    const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(bitmap.width, bitmap.height));
    canvas.width = Math.ceil(bitmap.width * scale);
    canvas.height = Math.ceil(bitmap.height * scale);
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    bitmap.close();
  }

  function show(canvas: HTMLCanvasElement) {
    createImageBitmap(file).then(
      (bitmap) => draw(canvas, bitmap),
      () => (canvas.width = 0),
    );
  }
</script>

<!-- A canvas, because the content policy lets an image come only from an address. -->
<canvas aria-hidden="true" {@attach show}></canvas>

<style>
  canvas {
    display: block;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    object-fit: cover;
  }
</style>
