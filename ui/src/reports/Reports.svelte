<section></section>
