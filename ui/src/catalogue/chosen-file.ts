import { Refusal } from '../api/client';
import { t } from '../i18n';

const LARGEST_FILE_BYTES = 32 << 20;

/** In Base64. A file that is too large, or cannot be read, is refused. */
export function contentOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_FILE_BYTES) return reject(new Refusal(t('import-too-large'), 'too_large'));
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(';base64,')[1] ?? '');
    reader.onerror = () => reject(new Refusal(t('import-unreadable'), 'unreadable'));
    reader.readAsDataURL(file);
  });
}
