"""A bot that only echoes, on both libraries, written as their tutorials would have it."""

import os

import discord
from telegram.ext import Application, CallbackQueryHandler, MessageHandler


async def echo_message(update, _context):
    await update.message.reply_text(update.message.text)


async def echo_press(update, _context):
    await update.callback_query.answer()
    await update.effective_chat.send_message(update.callback_query.data)


class Echo(discord.Client):
    async def setup_hook(self):
        tree = discord.app_commands.CommandTree(self)

        @tree.command()
        async def echo(interaction: discord.Interaction, text: str):
            await interaction.response.send_message(text)

        await tree.sync()

    async def on_message(self, message):
        if message.author != self.user:
            await message.channel.send(message.content)

    async def on_interaction(self, interaction):
        if interaction.custom_id:
            await interaction.response.send_message(interaction.custom_id)


INTENTS = discord.Intents(guilds=True, dm_messages=True)


async def serve():
    builder = Application.builder().token(os.environ["MARGIN_TELEGRAM_TOKEN"])
    telegram = builder.base_url(f"{os.environ['MARGIN_TELEGRAM_API_URL']}/bot").build()
    telegram.add_handlers([MessageHandler(None, echo_message), CallbackQueryHandler(echo_press)])
    async with telegram, Echo(intents=INTENTS) as client:
        await telegram.start()
        await telegram.updater.start_polling(timeout=25)
        await client.start(os.environ["MARGIN_DISCORD_TOKEN"])
