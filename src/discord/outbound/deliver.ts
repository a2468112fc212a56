import { RESTJSONErrorCodes } from 'discord.js';
import type { Delivered, Delivery } from '../../host/ports/surface.ts';
import type { Context } from '../context.ts';
import { describe, hasCode, isRefusal } from '../errors.ts';
import type { Flight } from '../flights.ts';
import { channelFault } from '../setup.ts';
import { createPoster } from './post.ts';
import { agentVoice, botVoice } from './voices.ts';
import type { Webhooks } from './webhooks.ts';

const { UnknownChannel, ThreadLocked, InvalidActionOnArchivedThread } = RESTJSONErrorCodes;

type Options = { webhooks: Webhooks; connected: Promise<void>; onFound: (channel: string, ref: string) => void };

const placeIsShut = (error: unknown) => hasCode(error, UnknownChannel, ThreadLocked, InvalidActionOnArchivedThread);

/** Delivers posts, falling back from an agent's voice to the bot's, and from their place to the main channel. */
export function createDeliverer(context: Context, { webhooks, connected, onFound }: Options) {
  const { api, flights, log, main, places } = context;
  const post = createPoster(context, onFound);

  async function postIn(channel: string, delivery: Delivery, flight: Flight): Promise<string[]> {
    const place = await places.find(channel);
    const { persona } = delivery.message;
    if (persona) {
      const sent = flight.refs.length;
      try {
        return await post(agentVoice(context, webhooks, place, delivery, persona), delivery, flight);
      } catch (error) {
        if (!isRefusal(error) || placeIsShut(error) || flight.refs.length > sent) throw error;
        if (delivery.refs.length === 0) log.warn({ channel, ...describe(error) }, 'The bot speaks for an agent');
      }
    }
    return post(botVoice(context, place, delivery), delivery, flight);
  }

  async function postSomewhere(delivery: Delivery, flight: Flight): Promise<string[]> {
    const { channel = main } = delivery;
    if (channel !== main) {
      try {
        return await postIn(channel, delivery, flight);
      } catch (error) {
        if (!isRefusal(error) || (flight.refs.length > 0 && !placeIsShut(error))) throw error;
        log.debug({ channel, ...describe(error) }, 'Trying a post in the main channel');
        flight.refs = [];
        flight.attached = [];
      }
    }
    try {
      return await postIn(main, delivery, flight);
    } catch (error) {
      const fault = delivery.refs.length === 0 && channelFault(error, main, 'Send Messages');
      if (fault) context.fail(fault);
      throw error;
    }
  }

  return async function deliver(delivery: Delivery): Promise<Delivered> {
    const isEdit = delivery.refs.length > 0;
    const flight: Flight = {
      refs: [],
      attached: [],
      sending: !isEdit,
      startsThread: delivery.thread !== undefined,
      unwatched: delivery.maybeSentSince !== undefined,
    };
    flights.begin(flight);
    try {
      await connected;
      return { refs: await postSomewhere(delivery, flight), attached: flight.attached };
    } catch (error) {
      api.signal.throwIfAborted();
      log[isEdit ? 'debug' : 'error']({ key: delivery.key, ...describe(error) }, 'Discord will not show a post');
      return { refs: [...delivery.refs, ...flight.refs], attached: flight.attached };
    } finally {
      flights.land(flight);
    }
  };
}
