import createClient from 'openapi-fetch';
import type { components, paths } from '../../generated/office';
import { send } from '../api/client';
import { host } from '../api/host';

export type OfficeSchemas = components['schemas'];
export type ChainShop = OfficeSchemas['ChainShop'];

export const office = createClient<paths>({ baseUrl: host.origin, fetch: send });
