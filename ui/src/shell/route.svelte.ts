const read = () => location.hash.replace(/^#\/?/, '').split('/');

let parts = $state(read());
addEventListener('hashchange', () => (parts = read()));

/** The address is `#/screen/detail/item`. */
export const route = {
  get screen() {
    return parts[0] || 'sell';
  },
  get detail() {
    return parts[1] || undefined;
  },
  get item() {
    return parts[2] || undefined;
  },
};

export const SCREENS = ['sell', 'sales', 'shift', 'queue', 'catalogue', 'reports', 'settings'] as const;

export function go(place: string) {
  location.hash = `/${place}`;
}

export const help = $state({ open: false });
