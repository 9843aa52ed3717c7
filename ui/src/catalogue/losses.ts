import type { Schemas } from '../api/client';
import { everyOf } from '../api/enums';

export const LOSS_REASONS = everyOf<Schemas['LossReason']>()(['damaged', 'expired', 'theft', 'own_use', 'unexplained']);
