import { base64Of } from '../api/base64';
import { Refusal } from '../api/client';
import { t } from '../i18n';

const LARGEST_FILE_BYTES = 32 << 20;

/** In Base64. A file that is too large, or cannot be read, is refused. */
export async function contentOf(file: File): Promise<string> {
  if (file.size > LARGEST_FILE_BYTES) throw new Refusal(t('import-too-large'), 'too_large');
  return base64Of(file).catch(() => Promise.reject(new Refusal(t('import-unreadable'), 'unreadable')));
}
