// The least that a discord.js bot can be: it says back what it is told.
import { Client, Events } from 'discord.js';

const client = new Client({ intents: 34_305, rest: { api: process.env.DISCORD_API_URL } });
client.on(Events.MessageCreate, (message) => void (message.author.bot || message.channel.send(message.content)));
await client.login(process.env.DISCORD_TOKEN);
